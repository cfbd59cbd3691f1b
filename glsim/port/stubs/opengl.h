// Stands for the GLFW, GLEW, GLUT and stb_image headers. The key codes come from glsim itself.
#pragma once
#pragma clang system_header
#include "key_codes.h"

extern "C++" {
using GLfloat = float; using GLdouble = double; using GLint = int; using GLuint = unsigned;
using GLenum = unsigned; using GLubyte = unsigned char; using GLsizei = int;
struct GLFWwindow; struct GLFWmonitor;
struct GLFWvidmode { int width, height, refreshRate; };

constexpr int GL_POINTS = 0, GL_LINES = 1, GL_LINE_LOOP = 2, GL_LINE_STRIP = 3, GL_TRIANGLES = 4,
    GL_TRIANGLE_STRIP = 5, GL_TRIANGLE_FAN = 6, GL_QUADS = 7, GL_POLYGON = 9;
extern const int GL_TRUE, GL_FALSE, GL_BLEND, GL_LINE_SMOOTH, GL_TEXTURE_2D, GL_SRC_ALPHA,
    GL_ONE_MINUS_SRC_ALPHA, GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT, GL_MODELVIEW, GL_PROJECTION,
    GLFW_PRESS, GLFW_RELEASE, GLFW_TRUE, GLFW_FALSE;

void glBegin(int); void glEnd();
void glVertex2f(float, float); void glVertex2d(double, double); void glVertex2fv(const float*);
void glColor3f(float, float, float); void glColor3fv(const float*);
void glColor4f(float, float, float, float);
void glPushMatrix(); void glPopMatrix(); void glLoadIdentity(); void glMatrixMode(int);
void glTranslatef(float, float, float); void glScalef(float, float, float);
void glRotatef(float, float, float, float);
void glLineWidth(float); void glPointSize(float); void glRasterPos2f(float, float);
void glClearColor(float, float, float, float); void glClear(int); void glFlush();
void glOrtho(double, double, double, double, double, double);
void glEnable(int); void glDisable(int); void glBlendFunc(int, int);

double glfwGetTime(); void glfwTerminate(); void glfwSwapInterval(int);
void glfwDestroyWindow(GLFWwindow*); void glfwSetWindowShouldClose(GLFWwindow*, int);
void glfwSetWindowTitle(GLFWwindow*, const char*);
int glfwGetKey(GLFWwindow*, int); int glfwGetMouseButton(GLFWwindow*, int);
void glfwGetCursorPos(GLFWwindow*, double*, double*);
}
